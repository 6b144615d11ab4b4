# No unsupported high-risk claim, contradiction or missing required fact: the default of every setting.

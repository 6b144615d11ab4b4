# No choice: `diagnose` asks the model under diagnosis if that passes an exam, and the local judge does all else.
{}

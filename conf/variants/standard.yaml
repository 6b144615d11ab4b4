# Gold, removal, contradiction, distractor and citation swap: the default of every setting.

"""Reading cases from the files and objects that users have, and writing them out."""

"""What each kind of report says, apart from the medium that shows it."""

"""From a file to a KB and its report, for the command line and uploads alike."""

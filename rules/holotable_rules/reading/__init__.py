"""What all readers share. A reader turns someone else's format into records."""

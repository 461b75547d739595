"""Moving, maneuvering, ramming and chases."""

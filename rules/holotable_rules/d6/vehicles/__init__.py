"""Movement on foot and in vehicles: crews, speeds, maneuvers, ramming and chases."""

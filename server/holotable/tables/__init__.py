"""Tables while the server runs: playing a request, committing it and telling subscribers."""

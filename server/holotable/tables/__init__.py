"""Tables while the server runs: drafting a request, committing it and telling subscribers."""

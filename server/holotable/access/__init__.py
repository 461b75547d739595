"""Who may connect, how often, and what each audience sees."""

"""Going on with a saved race: the list of them, and the one that was played last."""

"""Going on with a saved race: the list of them, and opening one."""

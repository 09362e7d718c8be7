"""Every sentence for people: the catalogues, pieces' names and the rulebook."""

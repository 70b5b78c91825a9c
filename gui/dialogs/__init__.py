"""Message boxes, file dialogs and import dialogs."""

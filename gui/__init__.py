"""Qt user interface: edits a project and displays the results that `core` computes from it."""

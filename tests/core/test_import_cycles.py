from graphlib import TopologicalSorter

import grimp


def test_import_graph_is_acyclic():
    """Function-level and type-checking imports are included."""
    graph = grimp.build_graph("core", "gui", "resources", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # raises CycleError, which lists the cycle
    assert order.index("gui.shell.imports") < order.index("gui.shell.window")

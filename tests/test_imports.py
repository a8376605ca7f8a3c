from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    """import-linter compares folders. This also finds a circle within one, or one hidden inside a function."""
    graph = grimp.build_graph("campaigns", "questhall", "rules", "sheets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules

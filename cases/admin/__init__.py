from cases.admin import documents, graph, suites, testcases  # noqa: F401

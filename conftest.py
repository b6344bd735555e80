def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the notebooks and slow tests")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [i for i in items if i.path.suffix == ".py" and not i.get_closest_marker("slow")]

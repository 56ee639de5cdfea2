"""A kind of contract that import-linter lacks. setup.cfg uses it."""

from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    """A module whose name begins with an underscore is for the package that it is in."""

    def check(self, graph, verbose):
        intrusions = [
            (importer, module)
            for module in sorted(graph.modules)
            if (owner := module.partition("._")[0]) != module and module.startswith("gamelobby")
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if not f"{importer}.".startswith(f"{owner}.")
        ]
        return ContractCheck(kept=not intrusions, metadata={"intrusions": intrusions})

    def render_broken_contract(self, check):
        for importer, module in check.metadata["intrusions"]:
            output.print_error(f"{importer} imports {module}")

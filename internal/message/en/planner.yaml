approach_one: "Do it in one step, in {0} mode: {1}"
approach_many: "Work through these steps:"
approach_none: Nothing is left to do.

untitled: Task list
untitled_task: Task {0}
reason_speckit: "Read from a spec-kit task list, in the order of its phases. Tasks: {0}."
reason_taskmaster: "Read from a Task Master file, with its dependencies. Tasks and subtasks: {0}."
missing: "{0} depends on {1}, which is not in the file. That dependency is left out."
cycle: "{0} depends on {1}, which closes a cycle. That dependency is left out."
not_sibling: "{0} depends on {1}, but has no sibling with that number. It waits for task {1} instead."
duplicate: "The id {0} is used more than once. Each task is kept, and a dependency on it means the first."
status: "{0} has the unknown status \"{1}\", and is taken as pending."
open_subtasks: "Some subtasks are open although their task is done, cancelled or deferred. They stay open under: {0}."
other_tags: "This is the tag {0}. The file also has: {1}."
left_out: "Checkboxes above the task list are not taken as tasks: {0}."
more: "More warnings, not shown: {0}."

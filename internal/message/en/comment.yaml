heading: Plan

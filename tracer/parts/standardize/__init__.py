from tracer.parts.standardize.steps import standardize
from tracer.problem.declaration import Part, later

PART = Part("standardize", standardize, later(f"{__name__}.view", "pages"), ("metrics",))

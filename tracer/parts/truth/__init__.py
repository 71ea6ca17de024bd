from tracer.parts.truth.steps import against_truth
from tracer.problem.declaration import Part, later

PART = Part("truth", against_truth, later(f"{__name__}.view", "pages"))

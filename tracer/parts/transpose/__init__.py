from tracer.parts.transpose.steps import transpose
from tracer.problem.declaration import Part, later

PART = Part("transpose", transpose, later(f"{__name__}.view", "pages"))

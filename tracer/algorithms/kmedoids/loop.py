from tracer.marking.loops.causes import Loop

LOOP = Loop(places="medoids")

"""The kernel that turns particles into quads on the screen."""

from typing import Annotated

from tumble.core.store import Records
from tumble.kernels import inlined, kernel
from tumble.physics.components import CIRCLE
from tumble.render.projection import Projection
from tumble.render.quad_fields import pack_color, reset_quad
from tumble.render.quads import Quads
from tumble.visuals.particles import PARTICLE


@inlined
def _between(start: float, end: float, share: float) -> float:
    return float(start) + (float(end) - float(start)) * share


@kernel
def lay_out_particles(
    particles: Annotated[Records, PARTICLE], hud: bool, projection: Projection, out: Quads, count: int
) -> int:
    """Those of the HUD, or those of the level."""
    left, top, scale = (0.0, 0.0, projection.hud_scale) if hud else (projection.left, projection.top, projection.scale)
    shake_x, shake_y = (0.0, 0.0) if hud else (projection.shake_x, projection.shake_y)
    for index in range(len(particles)):
        particle = particles[index]
        age = max(0.0, projection.now - projection.lag - particle.born)
        if particle.hud != hud or particle.born > projection.now or age >= particle.life:
            continue
        share, seconds = age / particle.life, age / projection.tick_rate
        # Uncompiled, `.size` would be NumPy's own attribute.
        size = _between(particle["size"], particle.end_size, share) * scale
        x = (particle.x + particle.vx * seconds - left) * scale + shake_x - size / 2
        y = particle.y + (particle.vy + particle.gravity * seconds / 2) * seconds
        y = (y - top) * scale + shake_y - size / 2
        if size > 0 and -size < x < projection.width and -size < y < projection.height:
            quad = out[count]
            reset_quad(quad, x, y, size, size)
            quad.form = CIRCLE
            quad.fill = pack_color(
                int(_between(particle.color_r, particle.end_color_r, share)),
                int(_between(particle.color_g, particle.end_color_g, share)),
                int(_between(particle.color_b, particle.end_color_b, share)),
                _between(particle.color_a, particle.end_color_a, share * share),
            )
            count += 1
    return count

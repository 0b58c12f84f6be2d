"""The GLSL that draws quads, with switches to leave out what a batch does not need. Colours are premultiplied."""

from tumble.physics.components import CEILING_DOWN, CEILING_UP, CIRCLE, DOWN, UP
from tumble.render.batches import ANYTHING, EDGED, LARGE, MOST_BLENDED, MULTIPLY, SHAPED, SHARP, SHRUNK, SMOOTH
from tumble.render.polygons import EDGES_A_ROW
from tumble.visuals.polygon import POLYGON, POLYLINE

ATTRIBUTES = [("x", 4), ("angle", 3), ("fill", 4), ("line", 4), ("tint", 4), ("flash", 4)]
ATTRIBUTES += [("u", 4), ("page", 1), ("hard", 2), ("flip_x", 3), ("above", 2)]
"""For each location, the QUAD field where it starts and how many numbers it takes."""
PROGRAMS = tuple(needs | size for needs in (SHAPED, SHARP, SMOOTH, ANYTHING, ANYTHING | SHRUNK) for size in (0, LARGE))
OPENGL = "#version 330 core\n"
WEBGL = "#version 300 es\nprecision highp float;\nprecision highp int;\n"


def program_for(needs: int) -> int:
    needs &= ~MULTIPLY
    return needs if needs in PROGRAMS or needs & EDGED else needs | ANYTHING


def sources(program: int, version: str = OPENGL) -> tuple[str, str]:
    """The vertex shader and the fragment shader."""
    switches = {"SHAPED": SHAPED, "SHARP": SHARP, "SMOOTH": SMOOTH, "LARGE": LARGE, "SHRUNK": SHRUNK, "EDGED": EDGED}
    head = version + "".join(f"#define {name} {program & bit}\n" for name, bit in switches.items())
    head += f"#define MOST_BLENDED {MOST_BLENDED}\n#define EDGES_A_ROW {EDGES_A_ROW}\n"
    return head + _VERTEX, head + _FRAGMENT


_VERTEX = f"""
layout(location = 0) in vec4 box;
layout(location = 1) in vec3 angle_corner_line;
layout(location = 2) in vec4 fill_bytes;
layout(location = 3) in vec4 line_bytes;
layout(location = 4) in vec4 tint_bytes;
layout(location = 5) in vec4 flash_bytes;
layout(location = 6) in vec4 region;
layout(location = 7) in float page;
layout(location = 8) in vec2 hard_form;
layout(location = 9) in vec3 flips;
layout(location = 10) in vec2 blank;
uniform vec4 viewport;
flat out vec4 middle_half, axes, fill, line, flash, limits, sort;
flat out vec2 corner_line, texel_size;

bool is_picture() {{
    return page > 0.0 && int(hard_form.y) < {POLYGON};
}}

vec4 tinted(vec4 bytes) {{
    vec4 color = bytes * tint_bytes / 65025.0;
    return vec4(mix(color.rgb, flash_bytes.rgb / 255.0, is_picture() ? 0.0 : flash_bytes.a / 255.0), 1.0) * color.a;
}}

void main() {{
    vec2 half_size = box.zw / 2.0, middle = box.xy + half_size;
    float c = cos(angle_corner_line.x), s = sin(angle_corner_line.x);
#if LARGE
    // The margin is for smooth edges. It is too thin to reach a pixel beside a box on whole pixels.
    vec2 local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (half_size + 0.48);
    local.y -= sign(local.y) * box.w * ((local.y < 0.0) != (flips.y > 0.0) ? blank.x : blank.y) / 255.0;
    vec2 pixel = middle + mat2(c, s, -s, c) * local;
#else
    // A point whose middle is off the screen would be dropped whole.
    vec2 pixel = clamp(middle, vec2(0.25), viewport.zw - 0.25);
    vec2 reach = mat2(abs(c), abs(s), abs(s), abs(c)) * (half_size + 0.48);
    gl_PointSize = 2.0 * max(reach.x, reach.y);
#endif
    gl_Position = vec4((pixel / viewport.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    // Every slope is drawn as one whose lower right half is filled.
    int form = int(hard_form.y);
    vec2 mirror = vec2(form == {DOWN} || form == {CEILING_UP}, form == {CEILING_UP} || form == {CEILING_DOWN});
    // These take a pixel's offset from the middle, with y up, to the quad's own x and y.
    axes = vec4(c, -s, -s, -c) * ((1.0 - 2.0 * flips.xy) * (1.0 - 2.0 * mirror)).xxyy;
    if (flips.z > 0.0) {{
        axes = axes.zwxy;
        half_size = half_size.yx;
    }}
    middle_half = vec4(viewport.xy + vec2(middle.x, viewport.w - middle.y), half_size);
    limits = vec4(region.xy + region.zw / 2.0, region.zw / 2.0 - 0.5);
    texel_size = region.zw / max(half_size, 1e-4) / 2.0;
    corner_line = vec2(min(angle_corner_line.y, min(half_size.x, half_size.y)), angle_corner_line.z);
    sort = vec4(is_picture(), hard_form.x, form == {CIRCLE}, form >= {UP} && form <= {CEILING_DOWN});
#if EDGED
    if (form >= {POLYGON}) {{
        limits = region;
        sort.w = form == {POLYLINE} ? -2.0 : -1.0;
    }}
#endif

    fill = tinted(fill_bytes);
    line = tinted(line_bytes);
    line += fill * (1.0 - line.a);
    flash = flash_bytes / 255.0;
}}
"""

_FRAGMENT = """
flat in vec4 middle_half, axes, fill, line, flash, limits, sort;
flat in vec2 corner_line, texel_size;
uniform highp sampler2D atlas;
uniform vec2 per_texel;
out vec4 color;

float outside_box(vec2 past) {
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// The mean of the texels under a pixel. Mipmaps would mix in the region's neighbours.
// It reads blocks of two by two, five at most each way. Past eight texels a pixel the blocks are spread out, and stay
// put on the picture, so that they fade in and out as it moves.
vec4 mean_around(vec2 texel) {
    vec2 size = 2.0 * limits.zw + 1.0, corner = limits.xy - size / 2.0, reach = max(texel_size, 1.0) / 2.0;
    vec2 low = max(texel - corner - reach, 0.0), high = min(texel - corner + reach, size);
    vec2 pitch = 2.0 * ceil(reach / 4.0), first = floor(low / pitch) * pitch;
    vec4 sum = vec4(0.0);
    for (float y = first.y; y < high.y; y += pitch.y) {
        for (float x = first.x; x < high.x; x += pitch.x) {
            vec2 from = max(vec2(x, y), low), to = min(vec2(x, y) + pitch, high), middle = vec2(x, y) + pitch / 2.0;
            // The sampler weighs a block's two halves by how much of each is under the pixel.
            vec2 lean = clamp((to - middle) / max(to - from, 1e-6), 0.0, 1.0) - 0.5;
            vec2 at = corner + clamp(middle + lean * step(pitch, vec2(2.0)), vec2(0.5), size - 0.5);
            sum += textureLod(atlas, at * per_texel, 0.0) * (to.x - from.x) * (to.y - from.y);
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

#if EDGED
float number_at(int column, int row) {
    uvec4 bytes = uvec4(texelFetch(atlas, ivec2(column, row), 0) * 255.0 + 0.5);
    return uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}

// The distance to the nearest edge. Each edge to the left of the pixel takes it into the polygon or out.
float outside_edges(vec2 pixel, bool is_line) {
    float nearest = 1e12;
    bool inside = limits.w > 0.0;
    int first = int(limits.y) * EDGES_A_ROW + int(limits.x);
    for (int edge = first; edge < first + int(limits.z); edge++) {
        int column = edge % EDGES_A_ROW * 4, row = edge / EDGES_A_ROW;
        vec2 from = vec2(number_at(column, row), number_at(column + 1, row)) - pixel;
        vec2 to = vec2(number_at(column + 2, row), number_at(column + 3, row)) - pixel, along = to - from;
        vec2 near = from + along * clamp(-dot(from, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
        nearest = min(nearest, dot(near, near));
        if ((from.y > 0.0) != (to.y > 0.0) && from.x - from.y / along.y * along.x < 0.0) inside = !inside;
    }
    return is_line ? sqrt(nearest) - corner_line.y / 2.0 : inside ? -sqrt(nearest) : sqrt(nearest);
}
#endif

void main() {
    vec2 local = (gl_FragCoord.xy - middle_half.xy) * mat2(axes), half_size = middle_half.zw;
#if SHAPED
    float outside = outside_box(abs(local) - half_size + corner_line.x) - corner_line.x;
    if (sort.z > 0.0) {
        vec2 unit = (abs(local) + 0.001) / half_size;
        outside = length(unit) * (length(unit) - 1.0) / length(unit / half_size);
    }
    if (sort.w > 0.0) outside = max(outside, -dot(local, normalize(half_size.yx)));
#if EDGED
    // A coarse rasteriser lets the margin reach the next quad's pixels, which must not be drawn twice.
    if (sort.w < 0.0 && outside < 0.0) outside = outside_edges(local, sort.w < -1.0);
#endif
    float covered = clamp(0.5 - outside, 0.0, 1.0), inside = clamp(0.5 - outside - corner_line.y, 0.0, 1.0);
    color = fill * inside + line * (covered - inside);
#else
    color = fill * clamp(0.5 - outside_box(abs(local) - half_size), 0.0, 1.0);
#endif

#if SHARP || SMOOTH
    // Staying half a texel inside the region keeps its neighbours from bleeding in.
    vec2 texel = limits.xy + clamp(local * texel_size, -limits.zw, limits.zw);
#if SHAPED
    if (sort.x > 0.0) {
#if SHRUNK
        if (sort.y == 0.0 && max(texel_size.x, texel_size.y) > MOST_BLENDED) color *= mean_around(texel);
        else
#endif
        color *= textureLod(atlas, (sort.y > 0.0 ? floor(texel + 0.01) + 0.5 : texel) * per_texel, 0.0);
        color.rgb = mix(color.rgb, flash.rgb * color.a, flash.a);
    }
#elif SHARP
    color *= textureLod(atlas, (texel + 0.01) * per_texel, 0.0);
#else
    color *= textureLod(atlas, texel * per_texel, 0.0);
#endif
#endif
}
"""

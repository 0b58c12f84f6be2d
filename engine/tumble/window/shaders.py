"""One GLSL program draws every quad. Colours are premultiplied by their alpha."""

from tumble.physics.components import CEILING_DOWN, CEILING_UP, CIRCLE, DOWN, UP

ATTRIBUTES = (("x", 4), ("angle", 3), ("fill", 4), ("line", 4), ("tint", 4), ("flash", 4))
ATTRIBUTES += (("u", 4), ("page", 1), ("hard", 2), ("flip_x", 3))  # type: ignore[assignment]
"""For each location, the QUAD field where it starts and how many numbers it takes."""

VERTEX = f"""#version 330 core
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
uniform vec2 screen;
out vec4 local_texel;
flat out vec4 fill, line, flash, limits, outline, sort;

vec4 dressed(vec4 bytes) {{
    vec4 color = bytes * tint_bytes / 65025.0;
    return vec4(mix(color.rgb, flash_bytes.rgb / 255.0, flash.a), 1.0) * color.a;
}}

void main() {{
    vec2 half_size = box.zw / 2.0;
    // The margin is for smooth edges. It is too thin to reach a pixel beside a box on whole pixels.
    vec2 local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (half_size + 0.48);
    float c = cos(angle_corner_line.x), s = sin(angle_corner_line.x);
    vec2 pixel = box.xy + half_size + mat2(c, s, -s, c) * local;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    local *= 1.0 - 2.0 * flips.xy;
    vec2 share = local / box.zw + 0.5;
    vec2 texel = region.xy + (flips.z > 0.0 ? share.yx : share) * region.zw;
    limits = vec4(region.xy + 0.5, region.xy + region.zw - 0.5);

    // Every slope is drawn as one whose lower right half is filled.
    int form = int(hard_form.y);
    if (form == {DOWN} || form == {CEILING_UP}) local.x = -local.x;
    if (form == {CEILING_UP} || form == {CEILING_DOWN}) local.y = -local.y;
    local_texel = vec4(local, texel);
    float corner = min(angle_corner_line.y, min(half_size.x, half_size.y));
    outline = vec4(half_size, corner, angle_corner_line.z);
    sort = vec4(page > 0.0, hard_form.x, form == {CIRCLE}, form >= {UP} && form <= {CEILING_DOWN});

    flash = page > 0.0 ? vec4(0.0) : flash_bytes / 255.0;
    fill = dressed(fill_bytes);
    line = dressed(line_bytes);
    line += fill * (1.0 - line.a);
    flash = page > 0.0 ? flash_bytes / 255.0 : vec4(0.0);
}}
"""

FRAGMENT = """#version 330 core
in vec4 local_texel;
flat in vec4 fill, line, flash, limits, outline, sort;
uniform sampler2D atlas;
uniform vec2 atlas_size;
out vec4 color;

void main() {
    vec2 local = local_texel.xy, half_size = outline.xy;
    vec2 past = abs(local) - half_size + outline.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - outline.z;
    if (sort.z > 0.0) {
        vec2 unit = (abs(local) + 0.001) / half_size;
        outside = length(unit) * (length(unit) - 1.0) / length(unit / half_size);
    }
    if (sort.w > 0.0) outside = max(outside, -dot(local, normalize(half_size.yx)));

    float covered = clamp(0.5 - outside, 0.0, 1.0), inside = clamp(0.5 - outside - outline.w, 0.0, 1.0);
    color = fill * inside + line * (covered - inside);
    if (sort.x > 0.0) {
        vec2 texel = sort.y > 0.0 ? floor(local_texel.zw + 0.01) + 0.5 : local_texel.zw;
        // Staying half a texel inside the region keeps its neighbours from bleeding in.
        color *= textureLod(atlas, clamp(texel, limits.xy, limits.zw) / atlas_size, 0.0);
        color.rgb = mix(color.rgb, flash.rgb * color.a, flash.a);
    }
}
"""

// The pool of light of the stock `light` behaviour, on a square that just holds it.
uniform float intensity = 1.0;
uniform float falloff = 1.0;
uniform float spread = 6.2832; // of the cone, in radians round the x axis
uniform float bands;           // steps of brightness; 0 is smooth

const float PI = 3.14159265;

vec4 effect(vec2 uv, vec4 color) {
  vec2 at = uv * 2.0 - 1.0;
  float strength = pow(max(smoothstep(0.0, 1.0, 1.0 - length(at)), 1e-6), falloff);
  strength *= step(length(at), 1.0);
  if (spread < 2.0 * PI - 0.01) {
    float off_axis = abs(atan(at.y, at.x + 1e-6));
    strength *= 1.0 - smoothstep(0.35 * spread, 0.5 * spread + 1e-4, off_axis);
  }
  strength *= intensity;
  if (bands > 0.0) {
    strength = floor(strength * bands + 0.6) / bands;
  }
  vec4 mask = pixel(uv);
  return vec4(color.rgb * mask.rgb * mask.a * strength, color.a);
}

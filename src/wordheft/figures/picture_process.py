"""The process that draws one picture: a Vega-Lite spec on standard input, SVG or PNG on standard output."""

import sys

import vl_convert

if __name__ == "__main__":
    spec = sys.stdin.read()
    if sys.argv[1] == "png":
        picture = vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])
    else:
        picture = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    sys.stdout.buffer.write(picture)

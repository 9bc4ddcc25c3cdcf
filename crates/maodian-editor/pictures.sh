#!/usr/bin/env bash
# Redraws the pictures of the editor's pages in the manual. It needs ImageMagick, and a font with Chinese in MAODIAN_FONT.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

MAODIAN_FONT=${MAODIAN_FONT:-/usr/share/fonts/truetype/wqy/wqy-microhei.ttc} MAODIAN_PICTURES=$work \
  cargo test -p maodian-editor --test it -- the_tutorials_shop each_kind_is_renamed scripts::card \
  scripts::actions scripts::keys imported_controllers scripts::docking
for picture in "$work"/editor-*.png; do
  # A palette would put bands into the picture of gradients.
  [[ $picture == *gradient* ]] && palette=() || palette=(+dither -colors 256)
  convert "$picture" -alpha off "${palette[@]}" -strip "docs/pictures/${picture##*/}"
done

#!/usr/bin/env bash
# Renders source/*.svg into the icons that are committed beside it, so that no build needs these tools.
# Debian: apt-get install librsvg2-bin imagemagick icnsutils
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

render() { # NAME SIZE FILE [OPTION…]
  rsvg-convert --width "$2" --height "$2" --output "$3" "${@:4}" "source/$1.svg"
}

for state in resting dreaming unread trouble; do
  render "$state" 64 "tray/$state.png"
  render "$state" 16 "tray/${state}Template.png" --stylesheet source/template.css
  render "$state" 32 "tray/${state}Template@2x.png" --stylesheet source/template.css
  for size in 16 20 24 32; do render "$state" "$size" "$scratch/$state-$size.png"; done
  convert "$scratch/$state"-*.png "tray/$state.ico"
done

for size in 16 32 48 64 128 256 512; do render icon "$size" "linux/${size}x$size.png"; done
cp linux/512x512.png icon.png
convert linux/{16x16,32x32,48x48,64x64,256x256}.png icon.ico
render icon 1024 "$scratch/1024.png"
png2icns icon.icns linux/{16x16,32x32,128x128,256x256,512x512}.png "$scratch/1024.png" >/dev/null

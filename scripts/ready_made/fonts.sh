#!/usr/bin/env bash
# Gathers the open fonts that lines are drawn in: fonts.sh CLONES OUT. Needs npm and apt-get.
# A font's folder says what it stands for; draw.py gives each folder its share.
set -euo pipefail
clones=$(realpath "$1")
mkdir -p "$2"/{round,modern,kurrent,secretary,print}
out=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

google() {
  local style=$1
  shift
  npm install --prefix . --ignore-scripts --no-audit --no-fund --silent "${@/#/@fontsource/}"
  for name; do
    cp "node_modules/@fontsource/$name/files/$name-latin-400-normal.woff" "$out/$style/"
  done
}

debian() { # style, package, file
  apt-get download -qq "$2" 2>/dev/null
  dpkg --extract "$2"_*.deb "$2"
  cp "$(find "$2" -name "$3" -type f)" "$out/$1/"
}

google round alex-brush allura birthstone cedarville-cursive corinthia dancing-script ephesis \
  great-vibes herr-von-muellerhoff homemade-apple italianno monsieur-la-doulaise montecarlo \
  mr-de-haviland ms-madi parisienne pinyon-script tangerine whisper zeyada
google modern annie-use-your-telescope architects-daughter bad-script caveat damion \
  covered-by-your-grace gloria-hallelujah handlee indie-flower kalam licorice mansalva \
  marck-script oooh-baby reenie-beanie sacramento shadows-into-light swanky-and-moo-moo \
  the-girl-next-door
google print eb-garamond im-fell-english special-elite

npm install --prefix . --ignore-scripts --no-audit --no-fund --silent \
  @expo-google-fonts/{allison,hurricane,la-belle-aurore,meow-script}
find node_modules/@expo-google-fonts -name '*.ttf' -exec cp {} "$out/round/" \;

debian round fonts-kristi Kristi.ttf
debian round fonts-levien-typoscript TypoScript.otf
debian modern fonts-breip Breip.ttf
debian modern fonts-dkg-handwriting dkg.ttf
debian modern fonts-ecolier-court Ecolier-court.ttf
debian secretary fonts-joscelyn Joscelyn-Regular.otf

clone=$clones/Gutenberg-Labo+GL-GermanCursive
[[ -d $clone/repo ]] && clone=$clone/repo
git -C "$clone" show a5e58c1ab34f1638582008006a2ee5038c0e06ef:fonts/ttf/GL-GermanCursive.ttf \
  >"$out/kurrent/GL-GermanCursive.ttf"

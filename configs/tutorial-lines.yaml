# htr-extract-lines: the settings that the PyLaia tutorial gives to textFeats.
mask: true
deslope: true
deslant: true
stretch: true
enh: true
enh_win: 30
enh_prm: 0.2 # [0.05, 0.2, 0.5] gives three channels
momentnorm: true
line_height: 0
x_height: 0
padding: 10

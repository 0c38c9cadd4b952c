# The locator: a slim Ultralytics YOLO pose model that finds every visible card corner.
# The two classes are the two hands of corner: going clockwise, the short edge or the long edge comes first.
nc: 2
kpt_shape: [3, 2]
reg_max: 1 # A corner's box is a small square, so plain regression does.
activation: torch.nn.ReLU() # It quantises to int8 with no loss of speed.

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 0.67]] # 3: stride 8
  - [-1, 1, Conv, [80, 3, 2]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 0.6]] # 5: stride 16
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 1.0]]
  - [-1, 1, C3k2, [96, False, 0.67]] # 8: stride 32

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [[-1], 1, Pose, [nc, kpt_shape]]

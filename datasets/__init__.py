"""Training and test pictures: their sources, the scene generator, real photos and evaluation."""

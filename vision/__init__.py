"""From a photo to cards and hands. Internal: the public API is what `import tanteo` exports."""

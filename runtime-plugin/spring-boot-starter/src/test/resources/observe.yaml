mode: observe

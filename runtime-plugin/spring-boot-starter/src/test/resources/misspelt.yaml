tools:
  deposit: {max-teir: keep}

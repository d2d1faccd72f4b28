"""The slow step: paths and uploads are opened, decoded and parsed."""

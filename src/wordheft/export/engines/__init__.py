"""A weighting and word options as index settings for OpenSearch and Elasticsearch."""

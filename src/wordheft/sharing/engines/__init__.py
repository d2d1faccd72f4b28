"""A weighting and word options as index settings for OpenSearch and Elasticsearch."""

from wordheft.sharing.engines.index_settings import ENGINES, EngineExport, engine_export

__all__ = ["ENGINES", "EngineExport", "engine_export"]

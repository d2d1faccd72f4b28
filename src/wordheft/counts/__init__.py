"""From units to `Counts`. A *term* is one of its columns: a unit or a phrase that no filter took out."""

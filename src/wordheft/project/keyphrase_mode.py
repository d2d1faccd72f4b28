"""Whether the switch between single words and keyphrases is on."""

from wordheft.project.project import Project


def lists_keyphrases(project: Project) -> bool:
    return project.lists_keyphrases

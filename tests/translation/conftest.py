import pytest

from tests.translation.catalogues import LANGUAGES, PSEUDO, compile_into


@pytest.fixture(scope="session")
def speaking(tmp_path_factory):
    """For each language, an environment with its catalogue as po/ has it now."""
    folder = tmp_path_factory.mktemp("locale")
    return {language: compile_into(folder, language) for language in [*LANGUAGES, PSEUDO]}

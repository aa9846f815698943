"""What an operator sets, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.engine.errors import Refusal


class Config(BaseSettings):
    """`DISCORD_TOKEN` and `UNDERCARD_DATABASE`."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    undercard_database: Path = Field(default_factory=lambda: user_data_path("undercard", False) / "undercard.db")

    @property
    def database(self) -> Path:
        """Where the leagues are kept."""
        if any(character < " " for character in str(self.undercard_database)):
            raise Refusal(
                "UNDERCARD_DATABASE has a control character in it. Between double quotes in .env, a backslash starts "
                "an escape such as \\n. Leave the quotes out, or write the path with forward slashes."
            )
        return self.undercard_database.expanduser()


def configured() -> Config:
    """Read the operator's settings, or say why .env cannot be read."""
    try:
        return Config()
    except UnicodeDecodeError:
        raise Refusal(
            "The file .env is not in UTF-8. PowerShell's > writes UTF-16, for one. "
            "Open it in an editor, and save it with the encoding UTF-8."
        ) from None

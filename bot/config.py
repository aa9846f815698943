"""What an operator sets, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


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
        return self.undercard_database.expanduser()

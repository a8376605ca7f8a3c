"""For the servers and commands that tests start: the real settings, less two costs that no test is about."""

import os

from jinja2 import FileSystemBytecodeCache

from questhall.settings import *  # noqa: F403
from questhall.settings import TEMPLATES, WEBHOOK_HOSTS

# No test may reach the real Discord.
DISCORD_API_URL = os.environ.get("QUESTHALL_DISCORD_API_URL", "")
# The second reads the passwords in stored backups.
PASSWORD_HASHERS = [f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")]
# So that no test can send to Discord itself. The second is for webhooks that are never called.
WEBHOOK_HOSTS = WEBHOOK_HOSTS or ["127.0.0.1", "chat.invalid"]
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(os.environ["QUESTHALL_TEST_CACHE"])

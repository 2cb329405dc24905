"""Game tokens: a game, encrypted and authenticated by Fernet.

Every card of a deck takes one byte, so a token's length shows only the moves and the name, which are public.
"""

import base64
import struct
import zlib
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from funjai.engine import Game
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS
from funjai.search.levels import MIDDLE_LEVEL
from funjai.server.bot_game import BotGame
from funjai.server.errors import ServerError
from funjai.server.two_player_game import TwoPlayerGame
from funjai.wire import decode, encode
from funjai.wire.errors import InvalidRequestError

TOKEN_VERSION = 3
# The fields are the version, the player's seat, the level, the bot's seed, a resignation flag, the name's
# length in bytes and, from version 3, the number of inherited moves.
_HEADERS_BY_VERSION = {2: struct.Struct("<BBBI?B"), 3: struct.Struct("<BBBI?Hh")}
_TWO_PLAYER_VERSION = 4  # Its first byte is followed by a binary GameRecord.
_NOT_A_REPLAY = -1  # The stored form of an `inherited_move_count` of None.
_VERSION_1_FIRST_BYTE = 8  # Version 1 is a binary GameRecord, which starts with this field tag.
_FERNET_VERSION_BYTE = b"\x80"
_FERNET_OVERHEAD_BYTES = 57  # The version, the timestamp, the IV and the HMAC.
_FERNET_BLOCK_BYTES = 16


def _parse_version_1(plaintext: bytes, token: str) -> BotGame:
    """Return the game in `plaintext`. Version 1 has no bot seed, so a checksum of `token` serves as one."""
    record = pb.GameRecord.FromString(plaintext)
    bot = decode.level_from_proto(record.level, MIDDLE_LEVEL)
    return BotGame(decode.game(record, "game"), record.player_seat, bot, zlib.crc32(token.encode()))


class GameTokenCodec:
    """Converts between games and tokens. It encrypts with `keys[0]`, and decrypts with any of `keys`."""

    def __init__(self, keys: list[str]) -> None:
        self._fernet = MultiFernet([Fernet(key) for key in keys])

    def encrypt_game(self, bot_game: BotGame) -> str:
        """Return a token of version `TOKEN_VERSION` that stores `bot_game`, without its events."""
        name_bytes, inherited_move_count = bot_game.player_name.encode(), bot_game.inherited_move_count
        header = _HEADERS_BY_VERSION[TOKEN_VERSION].pack(
            TOKEN_VERSION,
            bot_game.player_seat,
            encode.level_to_proto(bot_game.bot),
            bot_game.bot_seed,
            bot_game.has_resigned,
            len(name_bytes),
            _NOT_A_REPLAY if inherited_move_count is None else inherited_move_count,
        )
        return self._fernet.encrypt(header + name_bytes + bot_game.game.to_bytes()).decode()

    def encrypt_two_player_game(self, game: TwoPlayerGame) -> str:
        """Return a token that stores `game`."""
        return self._fernet.encrypt(
            bytes([_TWO_PLAYER_VERSION]) + game.build_record().SerializeToString()
        ).decode()

    def decrypt_game(self, token: str) -> BotGame | TwoPlayerGame:
        """Return the game that `token` stores, in any released version. Raise FungiError if it is invalid."""
        plaintext = self._decrypt_token(token)
        if plaintext[0] == _VERSION_1_FIRST_BYTE:
            return _parse_version_1(plaintext, token)
        if plaintext[0] == _TWO_PLAYER_VERSION:
            return TwoPlayerGame(pb.GameRecord.FromString(plaintext[1:]))
        header = _HEADERS_BY_VERSION.get(plaintext[0])
        if header is None:
            raise InvalidRequestError(
                "UNKNOWN_VERSION", "game", version=plaintext[0], known=_TWO_PLAYER_VERSION
            )
        _, seat, level, bot_seed, has_resigned, name_length, *version_3_fields = header.unpack_from(plaintext)
        name_end = header.size + name_length
        name = plaintext[header.size : name_end].decode()
        game = Game.from_bytes(plaintext[name_end:])
        bot_game = BotGame(game, seat, LEVELS[level - 1], bot_seed, name, has_resigned)
        if version_3_fields and version_3_fields[0] != _NOT_A_REPLAY:
            bot_game.inherited_move_count = version_3_fields[0]
        return bot_game

    def _decrypt_token(self, token: str) -> bytes:
        """Return the plaintext of `token`. The error tells a malformed token from one with an unknown key."""
        if not token:
            raise InvalidRequestError("REQUIRED", "game")
        is_well_formed = False
        with suppress(InvalidToken, ValueError):
            token_bytes = base64.urlsafe_b64decode(token)
            # Decoding ignores invalid characters, so this accepts only the canonical encoding.
            if base64.urlsafe_b64encode(token_bytes).decode() == token:
                is_block_aligned = (len(token_bytes) - _FERNET_OVERHEAD_BYTES) % _FERNET_BLOCK_BYTES == 0
                is_well_formed = is_block_aligned and token_bytes.startswith(_FERNET_VERSION_BYTE)
                return self._fernet.decrypt(token)
        raise ServerError("BAD_TOKEN", "game", form="whole" if is_well_formed else "broken")

"""Check digits. Press Run on this file to try it by itself: the output goes to the Log."""


def isbn_is_valid(isbn: str) -> bool:
    digits = [int(character) for character in isbn if character.isdecimal()]
    return len(digits) == 13 and (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10 == 0


if __name__ == "__main__":
    print(isbn_is_valid("978-0-00-000000-2"))

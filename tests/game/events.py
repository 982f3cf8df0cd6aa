"""Events as SDL sends them."""

import pygame


def key(scancode, down=True, mod=0):
    return pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode, mod=mod)


def button(number, down=True, pad=0):
    kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
    return pygame.Event(kind, button=number, instance_id=pad)


def axis(number, travel, pad=0):
    value = round(travel * 32767)
    return pygame.Event(pygame.CONTROLLERAXISMOTION, axis=number, value=value, instance_id=pad)


def unplug(pad=0):
    return pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad)


def focus_lost():
    return pygame.Event(pygame.WINDOWFOCUSLOST)

"""Skill and attribute rolls."""

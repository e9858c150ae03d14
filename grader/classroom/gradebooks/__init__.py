"""What differs between the gradebook files of each LMS."""

pools         = "config/prod.tftpl"
password_file = "config/password.txt"

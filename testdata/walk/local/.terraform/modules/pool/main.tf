# downloaded

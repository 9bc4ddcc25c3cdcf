<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application android:label="Maodian" android:theme="@style/Theme.AppCompat.NoActionBar"
               android:enableOnBackInvokedCallback="false">
    <activity android:name="com.google.androidgamesdk.GameActivity" android:exported="true"
              android:screenOrientation="sensorLandscape" android:windowSoftInputMode="adjustNothing"
              android:configChanges="orientation|screenSize|screenLayout|smallestScreenSize|keyboardHidden|density">
      <meta-data android:name="android.app.lib_name" android:value="example_android"/>
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>
